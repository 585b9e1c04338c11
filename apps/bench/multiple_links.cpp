// Knuth's Algorithm M on dancing links, as a recursion with pointers. It stops choosing at an item with no way on.

#include "multiple_links.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace backtrack::bench {

namespace {

struct Column;

struct Link {
    Link* up;
    Link* down;
    Link* right;
    Link* left;
    Column* column;
};

struct Column {
    Link head{&head, &head, nullptr, nullptr, this};
    Column* left = this;
    Column* right = this;
    int size = 0;
    int bound = 0;  ///< how many more options it can take
    int slack = 0;  ///< how many of those it can do without
};

void unlink(Link* link) {
    link->up->down = link->down;
    link->down->up = link->up;
    --link->column->size;
}

void relink(Link* link) {
    link->up->down = link->down->up = link;
    ++link->column->size;
}

void hide_others(Link* row) {
    for (Link* link = row->right; link != row; link = link->right) {
        unlink(link);
    }
}

void show_others(Link* row) {
    for (Link* link = row->right; link != row; link = link->right) {
        relink(link);
    }
}

void deactivate(Column* column) {
    column->left->right = column->right;
    column->right->left = column->left;
}

void activate(Column* column) { column->left->right = column->right->left = column; }

void take_room(Column* column) {
    if (--column->bound == 0) {
        deactivate(column);
        for (Link* row = column->head.down; row != &column->head; row = row->down) {
            hide_others(row);
        }
    }
}

void give_room(Column* column) {
    if (column->bound++ == 0) {
        for (Link* row = column->head.up; row != &column->head; row = row->up) {
            show_others(row);
        }
        activate(column);
    }
}

std::uint64_t count_below(Column* root, std::vector<Link*>& passed) {
    Column* best = nullptr;
    int fewest = std::numeric_limits<int>::max();
    for (Column* column = root->right; column != root; column = column->right) {
        if (const int ways = column->size + 1 - std::max(column->bound - column->slack, 0); ways < fewest) {
            if (ways <= 0) {
                return 0;
            }
            best = column;
            fewest = ways;
        }
    }
    if (best == nullptr) {
        return 1;
    }
    const bool may_stop = best->bound <= best->slack;
    take_room(best);
    const bool has_room = best->bound != 0;
    std::uint64_t count = 0;
    Link* row = best->head.down;
    const std::size_t mark = passed.size();
    for (int tried = may_stop ? 1 : 0; tried < fewest; ++tried, row = row->down) {
        if (has_room) {
            unlink(row);
            hide_others(row);
            passed.push_back(row);
        }
        for (Link* link = row->right; link != row; link = link->right) {
            take_room(link->column);
        }
        count += count_below(root, passed);
        for (Link* link = row->left; link != row; link = link->left) {
            give_room(link->column);
        }
    }
    if (may_stop) {
        if (has_room) {
            deactivate(best);
        }
        count += count_below(root, passed);
        if (has_room) {
            activate(best);
        }
    }
    for (; passed.size() > mark; passed.pop_back()) {
        show_others(passed.back());
        relink(passed.back());
    }
    give_room(best);
    return count;
}

}  // namespace

std::uint64_t count_by_algorithm_m(const exact_cover::Matrix& matrix) {
    std::vector<Column> columns(matrix.item_count() + 1);
    Column* const root = &columns.back();
    for (int item = 0; item < matrix.item_count(); ++item) {
        const auto [least, most] = matrix.multiplicity(item);
        Column& column = columns[item];
        column.bound = most;
        column.slack = most - least;
        if (matrix.is_primary(item)) {
            column.left = root->left;
            column.right = root;
            activate(&column);
        }
    }
    std::vector<Link> links(matrix.entry_count());
    Link* link = links.data();
    for (int option = 0; option < matrix.option_count(); ++option) {
        Link* const first = link;
        Link* const last = first + matrix.entries(option).size() - 1;
        for (const exact_cover::Entry& entry : matrix.entries(option)) {
            Column& column = columns[entry.item];
            *link = {column.head.up, &column.head, link == last ? first : link + 1, link == first ? last : link - 1,
                     &column};
            relink(link++);
        }
    }
    std::vector<Link*> passed;
    return count_below(root, passed);
}

}  // namespace backtrack::bench
