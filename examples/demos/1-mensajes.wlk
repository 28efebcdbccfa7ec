// Mensajes y estado
//
// Corré este archivo con `wlk test 1-mensajes.wlk`, o escribí cada línea en `wlk`.
// Los comentarios con una flecha dicen qué tiene que responder el objeto.

// Un programa son objetos que se mandan mensajes: receptor.mensaje(argumentos).
// Algunos mensajes son consultas: responden algo y no cambian nada.
pepita.energia()           // => 100
pepita.puedeVolar(3)       // => true
alpiste.energiaQueAporta() // => 20

// Otros son órdenes: no responden nada, pero cambian el estado del objeto.
pepita.volar(3)
pepita.energia() // => 87

// Un argumento puede ser otro objeto. Para comer, pepita le pregunta cuánto aporta.
pepita.comer(alpiste)
pepita.energia() // => 107

// Cada objeto tiene su propio estado: a pepon no le pasó nada.
pepon.energia() // => 30

// La misma consulta puede responder otra cosa si el objeto cambió.
manzana.energiaQueAporta() // => 5
manzana.madurar()
manzana.energiaQueAporta() // => 10

// Una referencia no copia al objeto: es otro nombre para el mismo.
const miAve = pepita
miAve.volar(7)
pepita.energia() // => 90

// Los números y los textos también son objetos, y también entienden mensajes.
pepita.energia().max(150) // => 150
"pepita".toUpperCase()    // => "PEPITA"

// Para probar: ¿cuántas manzanas necesita pepita para poder volar 100 km?
