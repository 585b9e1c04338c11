include "value_precede.mzn";

predicate fzn_value_precede_chain_set_reif(array[int] of int: values, array[int] of var set of int: xs, var bool: b) =
    b <-> forall(i in index_set(values) where i > min(index_set(values)))(value_precede(values[i - 1], values[i], xs));
