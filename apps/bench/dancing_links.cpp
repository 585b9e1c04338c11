// Knuth's Algorithm X on dancing links. Pointers beat both 32-bit and 16-bit indices here, and a link to the right
// beats spacers between the options. It covers nothing at a dead end, and stops choosing at an item with no option.

#include "dancing_links.hpp"

#include <cstddef>
#include <limits>
#include <stdexcept>
#include <vector>

namespace backtrack::bench {

namespace {

struct Item;

struct alignas(32) Node {
    Node* up;
    Node* down;
    Node* right;
    Item* item;
};

struct Item {
    Node head{&head, &head, nullptr, this};
    Item* left = this;
    Item* right = this;
    int size = 0;
};

void cover(Item* item) {
    item->left->right = item->right;
    item->right->left = item->left;
    for (Node* row = item->head.down; row != &item->head; row = row->down) {
        for (Node* node = row->right; node != row;) {
            const auto [up, down, right, other] = *node;
            up->down = down;
            down->up = up;
            --other->size;
            node = right;
        }
    }
}

void uncover(Item* item) {
    for (Node* row = item->head.up; row != &item->head; row = row->up) {
        for (Node* node = row->right; node != row;) {
            const auto [up, down, right, other] = *node;
            up->down = node;
            down->up = node;
            ++other->size;
            node = right;
        }
    }
    item->left->right = item;
    item->right->left = item;
}

/// An option's nodes lie side by side, so the rare step to the left needs no link.
Node* left_of(Node* node) {
    if (node[-1].right == node) {
        return node - 1;
    }
    Node* last = node;
    while (last->right != node) {
        ++last;
    }
    return last;
}

void dance_on(Item* root, Danced& danced) {
    ++danced.nodes;
    if (root->right == root) {
        ++danced.solutions;
        return;
    }
    Item* best = nullptr;
    int fewest = std::numeric_limits<int>::max();
    for (Item* item = root->right; item != root; item = item->right) {
        if (item->size < fewest) {
            best = item;
            fewest = item->size;
            if (fewest == 0) {
                return;
            }
        }
    }
    cover(best);
    for (Node* row = best->head.down; row != &best->head; row = row->down) {
        for (Node* node = row->right; node != row; node = node->right) {
            cover(node->item);
        }
        dance_on(root, danced);
        for (Node* node = left_of(row); node != row; node = left_of(node)) {
            uncover(node->item);
        }
    }
    uncover(best);
}

}  // namespace

Danced dance(const exact_cover::Matrix& matrix) {
    if (matrix.color_count() != 0) {
        throw std::invalid_argument("the dancing-links program takes no colours");
    }
    std::vector<Item> items(matrix.item_count() + 1);
    Item* const root = &items.back();
    for (int number = 0; number < matrix.item_count(); ++number) {
        if (matrix.is_primary(number)) {
            Item* const item = &items[number];
            item->left = root->left;
            item->right = root;
            root->left = root->left->right = item;
        }
    }
    std::vector<Node> nodes(matrix.entry_count() + 1);
    Node* node = nodes.data();  // the first is only there for `left_of` to look at
    for (int option = 0; option < matrix.option_count(); ++option) {
        Node* const first = node + 1;
        for (const exact_cover::Entry& entry : matrix.entries(option)) {
            Item& item = items[entry.item];
            ++node;
            *node = {item.head.up, &item.head, node + 1, &item};
            item.head.up = item.head.up->down = node;
            ++item.size;
        }
        node->right = first;
    }
    Danced danced;
    dance_on(root, danced);
    return danced;
}

}  // namespace backtrack::bench
