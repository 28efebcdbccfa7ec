// What every object understands; pairs, booleans, closures and mirrors.
import wollok.mirror.*

object pepita {
  var energia = 50 + 50
  method volar() { energia -= 1 }
}

class Ave { }

class Loro {
  override method toString() = "un loro"
}

[pepita, new Ave(), new Loro(), new Loro().kindName(), null.kindName(), 1.kindName()] // => [pepita, an Ave, un loro, "a Loro", "null", "a Number"]
[1.className(), "a".className(), assert.className(), null.className()] // => ["wollok.lang.Number", "wollok.lang.String", "wollok.lib.assert", "wollok.lang.Object"]
["a".shortDescription(), new Loro().printString(), [1].printString()] // => ["a", "un loro", "[a List (1)]"]
[
  pepita.identity() == pepita.identity(),
  new Ave().identity() == new Ave().identity(),
  1.identity() == 1.0.identity()
] // => [true, false, true]
[new Ave() == new Ave(), pepita.equals(pepita), "a" + "b" === "ab", [] !== []] // => [false, true, true, true]
new Loro().hablar(1, 2) // throws: un loro does not understand hablar(arg 0,arg 1)
null.volar() // throws: null does not understand volar()
pepita.error("no puedo") // throws: no puedo
pepita.checkNotNull(null, "comer") // throws: EvaluationError

[(1 -> "a").key(), (1 -> "a").value(), (1 -> "a").x(), (1 -> "a").y()] // => [1, "a", 1, "a"]
[(1 -> 2) == (1 -> 2), (1 -> 2) == (1 -> 3), (1 -> 2) == null]; // => [true, false, false]
(1 -> 2) == 3 // throws: 3 does not understand x()

[
  true.and(false),
  false.or(true),
  true.negate(),
  true.toString(),
  { other => true && other }.apply(1)
];                         // => [false, true, false, "true", 1]
{ a,  b => a }.toString(); // => "{ a,  b => a }"
{ a => a }.apply()         // throws: { a => a } does not understand apply()

new ObjectMirror(target = pepita).resolve("energia") // => 100
new ObjectMirror(target = pepita).instanceVariables().map { field => field.name() } // => ["energia"]
new InstanceVariableMirror(target = pepita, name = "energia").toString() // => "energia=100"

const printer = new StringPrinter()
printer.println(new Loro())
printer.println(null)
printer.getBuffer().split(console.newline()) // => ["un loro", "null", ""]
