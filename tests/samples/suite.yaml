source: "Café rules, worked out from the laws of chess"
variant: chess
cases:
  - name: start
    perft: [20, 400]
  - name: fool's mate
    play: [f3, e5, g4, Qh4]
    moves: []
    check: true
    result: 0-1
  - name: a rook is reborn
    with: [circe]
    fen: "2R3r1/k7/8/8/8/8/8/4K3 b - - 0 1"
    after: {g8c8: 2r5/k7/8/8/8/8/8/4K2R}
    result: "*"
