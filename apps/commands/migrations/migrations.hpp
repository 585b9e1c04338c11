#pragma once

// Versions up to 0.2.0 read some files in other ways than today's. A checkpoint holds its input, so each function here
// rewrites a search of those versions into one that means the same today. They are for `cli::Command::migrate`.

#include <string>

#include "backtrack/cli/command.hpp"

namespace backtrack::app::migrations {

/// Those versions did not write their number into a checkpoint.
inline bool is_old(const cli::SavedSearch& search) { return search.version.empty(); }

/// What becomes of the byte A0 in text that is not UTF-8. It is a space in Windows-1252, but a letter in DOS.
enum class ByteA0 { space, letter_within_names };

/// Makes the input UTF-8, and takes away `--encoding`. Old versions took the name of an encoding from iconv, and with
/// none they read what is not UTF-8 as Windows-1252.
void recode(cli::SavedSearch& search, ByteA0 reading);

/// For a command whose files have no names in them.
void migrate_text(cli::SavedSearch& search);

/// The old `fzn-backtrack` saved through the library, and named its model by a checksum.
void migrate_flatzinc(cli::SavedSearch& search);

/// Old versions took the first rows of a spreadsheet for the board, and the outer bars of a table for its frame.
void migrate_queens(cli::SavedSearch& search);

/// Old versions took any coordinates for the metric that a file names.
void migrate_tsp(cli::SavedSearch& search);

void migrate_exact_cover(cli::SavedSearch& search);
void migrate_graph(cli::SavedSearch& search);

/// Old versions ignored directions and fixed edges.
void migrate_hamilton(cli::SavedSearch& search);

}  // namespace backtrack::app::migrations
