#pragma once

#include "backtrack/detail/definition_macro.hpp"
#include "backtrack/detail/stable_stack.hpp"

namespace backtrack::detail {

BACKTRACK_DEFINITION RawBlocks::~RawBlocks() {
    for (void* block : blocks_) {
        ::operator delete(block, alignment_);
    }
}

BACKTRACK_DEFINITION void RawBlocks::add(std::size_t bytes) {
    if (blocks_.size() == blocks_.capacity()) {
        blocks_.reserve(2 * blocks_.size() + 4);  // first, so that the block cannot leak
    }
    blocks_.push_back(::operator new(bytes, alignment_));
}

}  // namespace backtrack::detail
