predicate backtrack_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int] of int: d, int: q0,
                                 set of int: F, var bool: b);
predicate backtrack_regular_imp(array[int] of var int: xs, int: Q, int: S, array[int] of int: d, int: q0,
                                set of int: F, var bool: b);

predicate fzn_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
                           set of int: F, var bool: b) =
    backtrack_regular_reif(xs, Q, S, array1d(d), q0, F, b);

predicate fzn_regular_imp(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
                          set of int: F, var bool: b) =
    backtrack_regular_imp(xs, Q, S, array1d(d), q0, F, b);
