predicate backtrack_circuit_reif(array[int] of var int: xs, int: first, var bool: b);
predicate backtrack_circuit_imp(array[int] of var int: xs, int: first, var bool: b);

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
    if length(xs) = 0 then b <-> true else backtrack_circuit_reif(xs, min(index_set(xs)), b) endif;

predicate fzn_circuit_imp(array[int] of var int: xs, var bool: b) =
    if length(xs) = 0 then b -> true else backtrack_circuit_imp(xs, min(index_set(xs)), b) endif;
