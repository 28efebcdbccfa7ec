// Ranges.

const odds = new Range(start = 1, end = 8, step = 2)

[1..3, 3..1, -1.5..2.7, odds];                              // => [1..3, 3..1, -1..2, [1, 3, 5, 7]]
(3..1).asList()                                             // => [3, 2, 1]
new Range(start = 1, end = 2, step = 0.3).asList()          // => [1, 1.3, 1.6, 1.9]
new Range(start = 0, end = 999999, step = 1000000).asList() // => [0]
[
  odds.start(),
  odds.end(),
  odds.step(),
  odds.size(),
  odds.max(),
  odds.min(),
  odds.sum(),
  odds.isEmpty()
] // => [1, 8, 2, 4, 7, 1, 16, false]
[odds.contains(7), odds.contains(8), odds.contains(9), odds.contains(-1), odds.contains(null)] // => [true, false, false, false, false]
odds.contains(odds.anyOne()) // => true
odds.map { n => n * n } // => [1, 9, 25, 49]
odds.filter { n => n > 3 } // => [5, 7]
odds.flatMap { n => [n, 0] } // => [1, 0, 3, 0, 5, 0, 7, 0]
odds.sortedBy { a, b => a > b } // => [7, 5, 3, 1]
[
  odds.fold(1, { product, n => product * n }),
  odds.sum { n => n / 2 },
  odds.count { n => n.isPrime() }
]                                                    // => [105, 8, 3]
[odds.all { n => n.odd() }, odds.any { n => n > 7 }] // => [true, false]
[
  odds.find { n => n > 3 },
  odds.findOrDefault({ n => n > 9 }, 0),
  odds.findOrElse({ n => n > 9 }, { -1 })
]                         // => [5, 0, -1]
odds.find { n => n > 9 }; // throws: there is no element that satisfies the predicate
(1..3) == (1..3)          // => false

1..null                                  // throws: EvaluationError
new Range(start = 1, end = 5, step = -1) // throws: Range error: step must be > 0
new Range(start = 5, end = 1, step = 1)  // throws: Range error: step must be < 0
new Range(start = 1, end = 5, step = 0)  // throws: Range error: step cannot be 0

// Changing the step checks nothing.
odds.step(-1.5)
[odds.step(), odds.size(), odds.sum()] // => [-1, 0, 0]
odds.max()                             // throws: collection is empty
odds.step(0)
odds.size() // throws: EvaluationError
