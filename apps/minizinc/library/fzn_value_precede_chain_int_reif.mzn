predicate fzn_value_precede_chain_int_reif(array[int] of int: values, array[int] of var int: xs, var bool: b);
