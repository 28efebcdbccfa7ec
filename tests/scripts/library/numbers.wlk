// Numbers: arithmetic, rounding and printing.

0.1 + 0.2                // => 0.3
2 / 3;                   // => 0.66667
-7 % 3                   // => -1
7.5.rem(2)               // => 1.5
7 % 0                    // => NaN
2 ** (-2)                // => 0.25
10 ** 21                 // => 1e+21
10 ** 400                // => Infinity
0 * (-1)                 // => 0
123456789012345678901234 // => 1.2345678901234569e+23
1 / 0                    // throws: EvaluationError
1 + null                 // throws: EvaluationError
1 < "a"                  // throws: EvaluationError
1 == "1";                // => false

// Whole division rounds the quotient first.
(-7).div(2)          // => -3
0.3.div(0.1)         // => 3
5999999.div(3000000) // => 2
7.div(0)             // throws: EvaluationError

[2.5.round(), (-2.5).round(), (-0.4).round()] // => [3, -2, 0]
[(-2.5).floor(), (-2.5).ceil(), 2.1.roundUp(), 2.9.roundDown()] // => [-3, -2, 3, 2]
[(-7.256).roundUp(2), (-7.256).roundDown(2), (-7.256).truncate(2), 7.256.roundUp(0)] // => [-7.25, -7.26, -7.25, 8]
1.23456.truncate(10) // => 1.23456
1.5.roundUp(-1) // throws: EvaluationError
1.5.truncate(0.5); // throws: EvaluationError
(-2.7).coerceToInteger() // => -2
2.7.coerceToPositiveInteger(); // => 2
(-0.4).coerceToPositiveInteger() // throws: EvaluationError

[(-3).abs(), 3.invert(), 3.plus(), 3.7.square(), 2.squareRoot(), (-1).squareRoot()] // => [3, -3, 3, 13.69, 1.41421, NaN]
[7.max(9), 7.min(9), 3.limitBetween(8, 4), 3.limitBetween(1, 2), 3.limitBetween(5, 1)] // => [9, 7, 4, 2, 3]
7.max(null) // throws: EvaluationError
[3.between(3, 4), 3.between(5, 1)] // => [true, false]
[4.even(), 2.5.even(), (-7).odd(), 2.5.odd(), (10 ** 21).even()] // => [true, false, true, false, true]
[2.isInteger(), 2.5.isInteger(), (10 ** 400).isInteger()]; // => [true, false, false]
(-2..30).filter { n => n.isPrime() } // => [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
[3.7.isPrime(), 4.5.isPrime()] // => [true, false]
[12.gcd(18), 4.gcd(-6), (-4).gcd(6), 2.5.gcd(5), 0.gcd(0)] // => [6, -2, 2, 2.5, 0]
[4.lcm(6), (-4).lcm(6), 0.lcm(3)] // => [12, -12, 0]
0.lcm(0) // throws: EvaluationError
[1024.digits(), (-10.24).digits(), 0.5.digits()] // => [4, 4, 2]
1.50.stringValue() // => "1.5"
3.randomUpTo(3) // => 3
3.randomUpTo(8).between(3, 8) // => true

const turns = []
2.5.times { turn => turns.add(turn) }
0.times { turn => turns.add(turn) }
turns;                      // => [1, 2]
(-1).times { turn => turn } // throws: times requires a positive integer number
0.times(null)               // throws: EvaluationError
