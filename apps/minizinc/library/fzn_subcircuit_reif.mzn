predicate backtrack_subcircuit_reif(array[int] of var int: xs, int: first, var bool: b);
predicate backtrack_subcircuit_imp(array[int] of var int: xs, int: first, var bool: b);

predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
    if length(xs) = 0 then b <-> true else backtrack_subcircuit_reif(xs, min(index_set(xs)), b) endif;

predicate fzn_subcircuit_imp(array[int] of var int: xs, var bool: b) =
    if length(xs) = 0 then b -> true else backtrack_subcircuit_imp(xs, min(index_set(xs)), b) endif;
