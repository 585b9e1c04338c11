include "fzn_regular_reif.mzn";

predicate fzn_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                               set of int: F, var bool: b) =
    fzn_regular_reif([x - min(S) + 1 | x in xs], Q, card(S), array2d(1..Q, 1..card(S), d), q0, F, b);

predicate fzn_regular_set_imp(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                              set of int: F, var bool: b) =
    fzn_regular_imp([x - min(S) + 1 | x in xs], Q, card(S), array2d(1..Q, 1..card(S), d), q0, F, b);
