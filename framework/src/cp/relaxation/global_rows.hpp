#pragma once

// The linear rows of the globals that have some. `views` are the operands of a primitive that must hold. Any other kind
// of primitive is left alone.

#include "cp/model/model_data.hpp"
#include "row_writer.hpp"

namespace backtrack::cp::detail {

/// Encodes the variables whose single values the rows will be about, if they do not have too many.
void encode_for_global(RowWriter& writer, const Primitive& primitive, const Views& views);

void add_global_rows(RowWriter& writer, const Primitive& primitive, const Views& views);

}  // namespace backtrack::cp::detail
