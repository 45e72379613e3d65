source: "model-labelled: each answer is worked out from the game's rules, as its name says"
cases:
  - name: "a bishop on a3 also leaves by the h-file, so both its diagonals are seven squares long"
    variant: cylinder
    fen: "8/8/8/8/2k5/B7/8/4K3 w"
    moves: [a3b4, a3c5, a3d6, a3e7, a3f8, a3h4, a3g5, a3f6, a3d8, a3b2, a3c1, a3h2, a3g1,
            e1d1, e1d2, e1e2, e1f1, e1f2]
  - name: "a rook checks round the back of a blocker"
    variant: cylinder
    fen: "R1n1k3/8/8/8/8/8/8/4K3 b"
    check: true
    moves: [e8d7, e8e7, e8f7]
  - name: "a pawn on a5 takes en passant on h6"
    variant: cylinder
    fen: "4k3/7p/8/P7/8/8/8/4K3 b"
    play: [h7h5]
    after: {a5h6: "4k3/8/7P/8/8/8/8/4K3"}

  - name: "17 pawn moves, 12 bishop, 8 knight, 6 rook, 6 queen and 2 king moves"
    variant: glinski
    perft: [51]
  - name: "a knight on the centre has twelve leaps, and a king in a corner five steps"
    variant: glinski
    fen: "*****k5/****7/***8/**9/*10/5N5/10*/9**/8***/7****/K5*****"
    moves: [f6g8, f6h7, f6i5, f6i4, f6h3, f6g3, f6e3, f6d3, f6c4, f6c5, f6d7, f6e8,
            a1a2, a1b1, a1b2, a1b3, a1c2]
  - name: "a pawn takes to the side, and promotes at the end of its file"
    variant: glinski
    fen: "*****k5/****7/***8/**9/*10/r10/1P8*/9**/8***/7****/5K*****"
    play: [f1f2, a6a5]
    after: {b5a5: "*****k5/****7/***8/**9/*10/11/P9*/9**/8***/5K1****/6*****"}
  - name: "b7 is the last square of the b-file"
    variant: glinski
    fen: "*****k5/****7/***8/**9/*10/1P9/10*/9**/8***/7****/K5*****"
    moves: [b6b7q, b6b7r, b6b7b, b6b7n, a1a2, a1b1, a1b2, a1b3, a1c2]

  - name: "White's first turn is one move, and Black's then two"
    variant: marseillais
    play: [e2e4, e7e5, d7d5, e4d5, d5d6]
    after: {c7d6: "rnbqkbnr/pp3ppp/3p4/4p3/8/8/PPPP1PPP/RNBQKBNR"}
  - name: "a check with the first move ends the turn, and must be answered at once"
    variant: marseillais
    fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 first-of-two=true"
    play: [a1a8]
    check: true
    moves: [e8d7, e8e7, e8f7]
  - name: "a double step as the first of two moves can still be taken en passant"
    variant: marseillais
    fen: "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1 first-of-two=true"
    play: [e2e4, e1f1]
    after: {d4e3: "4k3/8/8/8/8/4p3/8/5K2"}

  - name: "perpetual check loses in xiangqi"
    variant: xiangqi
    fen: "4k4/R8/9/9/9/9/9/9/9/3K5 w"
    play: [a9a10, e10e9, a10a9, e9e10, a9a10, e10e9, a10a9, e9e10]
    result: "0-1"
  - name: "a repetition without checks is drawn in xiangqi"
    variant: xiangqi
    fen: "4k4/9/9/9/9/9/9/9/R8/3K5 w"
    play: [a2a3, e10e9, a3a2, e9e10, a2a3, e10e9, a3a2, e9e10]
    result: "1/2-1/2"
  - name: "perpetual check loses in shogi, at the fourth repetition"
    variant: shogi
    fen: "k8/9/1R7/9/9/9/9/9/8K[] w"
    play: [b7a7, a9b9, a7b7, b9a9, b7a7, a9b9, a7b7, b9a9, b7a7, a9b9, a7b7, b9a9]
    result: "0-1"
  - name: "Chess960: the king is already on its castling square"
    variant: fischerandom
    fen: "k7/8/8/8/8/8/8/6KR w H"
    after: {g1h1: "k7/8/8/8/8/8/8/5RK1"}
