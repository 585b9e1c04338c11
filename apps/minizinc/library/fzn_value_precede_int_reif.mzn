include "fzn_value_precede_chain_int_reif.mzn";

predicate fzn_value_precede_int_reif(int: s, int: t, array[int] of var int: xs, var bool: b) =
    fzn_value_precede_chain_int_reif([s, t], xs, b);
