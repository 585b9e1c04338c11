% The places are numbered from `first`.
predicate backtrack_circuit(array[int] of var int: xs, int: first);

predicate fzn_circuit(array[int] of var int: xs) =
    if length(xs) = 0 then true else backtrack_circuit(xs, min(index_set(xs))) endif;
