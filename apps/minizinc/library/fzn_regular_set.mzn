include "fzn_regular.mzn";

predicate fzn_regular_set(array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                          set of int: F) =
    fzn_regular([x - min(S) + 1 | x in xs], Q, card(S), array2d(1..Q, 1..card(S), d), q0, F);
