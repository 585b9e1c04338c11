predicate fzn_seq_precede_chain_int_reif(array[int] of var int: xs, var bool: b) =
    b <-> forall(i in index_set(xs))(xs[i] <= 1 + max([0] ++ [xs[j] | j in index_set(xs) where j < i]));
