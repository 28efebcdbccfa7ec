// Strings: indexes count UTF-16 units, and `replace` takes a regular expression.

"a" + 1.5 + true + null + [1, "b"] // => "a1.5truenull[1, "b"]"
"a".concat(1) // => "a1"
"a".concat(null) // throws: EvaluationError
["a" < "B", "a" < "ab", "a" <= "a", "ñ" > "z", "😀" < "ﬁ"] // => [false, true, true, true, true]
"a" < 1 // throws: EvaluationError
"ß".equalsIgnoreCase("SS") // => true
["".isEmpty(), "ñandú".length(), "a😀".size()] // => [true, 5, 3]
["hola".contains(""), "hola".startsWith("ho"), "hola".endsWith("ho")] // => [true, true, false]
"hola".contains(1) // throws: EvaluationError
["ñandú ñ".indexOf("d"), "😀a😀a".lastIndexOf("a"), "hola".lastIndexOf("")] // => [3, 5, 4]
"hola".indexOf("z") // throws: EvaluationError

["ñandú".charAt(4), "hola".charAt(9)] // => ["ú", ""]
"hola".charAt(-1) // throws: EvaluationError
"hola".charAt(1.5) // throws: charAt expects an integer instead of 1.5
["hola".substring(1), "hola".substring(3, 1), "hola".substring(1.5, 2.7), "a😀b".substring(1, 3)] // => ["ola", "ol", "o", "😀"]
"hola".substring(1, -1) // throws: EvaluationError
[
  "hola".take(2.7),
  "hola".take(9),
  "ñandú".drop(3),
  "hola".takeLeft(1),
  "hola".takeRight(3),
  "hola".takeRight(9)
]                // => ["ho", "hola", "dú", "h", "ola", "hola"]
"hola".take(-1)  // throws: EvaluationError
"hola".drop("a") // throws: a does not understand min(arg 0)

"a,b,,c,".split(",")                     // => ["a", "b", "", "c", ""]
"a.b".split(".")                         // => ["a", "b"]
"ñu".split("")                           // => ["ñ", "u"]
"".split("")                             // => []
"".split(",")                            // => [""]
" a  b".words()                          // => ["", "a", "", "b"]
" \t a b \n".trim()                      // => "a b"
"añb".reverse()                          // => "bña"
"ñu éL  a-b".capitalize()                // => "Ñu Él  A-b"
["ñß".toUpperCase(), "ÑU".toLowerCase()] // => ["ÑSS", "ñu"]
"a".printString()                        // => ""a""

"abab".replace("a", "x")                  // => "xbxb"
"abab".replace("", "-")                   // => "-a-b-a-b-"
"a.b".replace(".", "x")                   // => "xxx"
"a.b".replace("\\.", "x")                 // => "axb"
"abab".replace("(a)(b)", "$2$1")          // => "baba"
"abab".replace("b", "[$`|$&|$']")         // => "a[a|b|ab]a[aba|b|]"
"ab".replace("a", "$$ $0 $1 $")           // => "$ $0 $1 $b"
"ab".replace("(?<n>a)", "$<n>$<z>$01$10") // => "aaa0b"
"año 2024".replace("\\w+(?= )", "_")      // => "añ_ 2024"
"abab".replace("(", "x")                  // throws: EvaluationError
"abab".replace("a", 1)                    // throws: EvaluationError

// Long texts are indexed like short ones, and share their characters with their slices.
const song = (1..200).map { n => "ñ🐦" + n % 10 }.join("")
[song.charAt(799), song.substring(400, 404), song.lastIndexOf("ñ"), song.drop(4).indexOf("0")] // => ["0", "ñ🐦1", 796, 35]
song.substring(402, 406) // => "�1ñ�"
[song.take(400) + "a", song + "b", song.drop(4) + "c", song].map { it => it.takeRight(2) } // => ["0a", "0b", "0c", "�0"]
