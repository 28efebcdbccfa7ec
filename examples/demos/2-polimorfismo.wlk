// Polimorfismo
//
// Dos objetos son polimórficos para un tercero cuando este puede mandarles
// los mismos mensajes sin saber cuál es cuál.

// Para pepita, el alpiste y la manzana son lo mismo: algo que aporta energía.
pepita.comer(alpiste)
pepita.comer(manzana)
pepita.energia() // => 125

// Roque alimenta a su ave siempre igual, y cada ave lo resuelve a su manera:
// pepita aprovecha toda la comida, y pepon solo la mitad.
roque.alimentar(alpiste)
pepita.energia() // => 145
roque.ave(pepon)
roque.alimentar(alpiste)
pepon.energia() // => 40

// Podemos inventar un alimento sin tocar a las aves: alcanza con que entienda el mensaje.
object choripan {
  method energiaQueAporta() = 300
}

roque.alimentar(choripan)
pepon.energia() // => 190

// Y también un ave que no se parezca en nada a las otras.
object dron {
  var bateria = 50

  method energia() = bateria

  method puedeVolar(km) = km.between(0, bateria)

  method volar(km) {
    bateria -= km
  }
}

// Milena lo hace volar con las demás, sin un solo if que pregunte quién es.
milena.agregarAve(dron)
milena.movilizar(10)
pepita.energia()                           // => 125
pepon.energia()                            // => 150
dron.energia()                             // => 40
milena.aves().sum { ave => ave.energia() } // => 315

// Para roque, en cambio, el dron no es un ave: le falta entender comer(alimento).
roque.ave(dron)
roque.alimentar(alpiste) // throws: MessageNotUnderstoodException

// Para probar: agregale al dron el método que le falta.
