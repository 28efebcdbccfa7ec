// Un día en la granja
//
// Cada tecla de `wlk game` le manda un mensaje a hector. Acá se los mandamos nosotros.

hector.position() // => 3@3
hector.regar()    // throws: no tengo nada para regar

// A la mañana siembra tres plantas en la misma celda (teclas M, T y O).
hector.sembrarMaiz()
hector.sembrarTrigo()
hector.sembrarTomaco()
campo.plantas().map { planta => planta.image() } // => ["corn_baby.png", "wheat_0.png", "tomaco.png"]

// Las riega (R). Es el mismo mensaje para todas, y cada clase hace lo suyo:
// el maíz se hace adulto, el trigo avanza una etapa y el tomaco se escapa hacia arriba.
hector.regar()
campo.plantas().map { planta => planta.image() } // => ["corn_adult.png", "wheat_1.png", "tomaco.png"]
campo.plantas().last().position()                // => 3@4

// Cosecha (C) solamente lo que está maduro: el trigo se queda.
hector.cosechar()
hector.estado() // => "tengo 0 monedas, y 1 planta para vender"

// Con dos riegos más, el trigo llega a su mejor precio. Después va a buscar el tomaco.
hector.regar()
hector.regar()
hector.cosechar()
hector.position(game.at(3, 4))
hector.cosechar()
hector.cosecha().map { planta => planta.precio() } // => [150, 200, 80]

// A la tarde sale a vender (V). Hace falta un mercado que pueda pagar todo.
hector.vender() // throws: no estoy en un mercado
hector.position(game.at(9, 0))
hector.vender() // throws: no puede pagar
hector.position(game.at(9, 9))
hector.vender()
hector.estado() // => "tengo 430 monedas, y 0 plantas para vender"
mercados.todos().map { mercado => mercado.monedas() } // => [1000, 4570, 200]

// Para probar: sembrá desde `wlk`, escribí :game y mirá el tablero. Son los mismos objetos.
