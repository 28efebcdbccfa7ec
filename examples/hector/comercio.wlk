// Los mercados compran cosechas mientras les alcancen las monedas.

class Mercado {
  const property position
  var monedas
  const property mercaderia = []

  method image() = "market.png"

  method monedas() = monedas

  method cotizar(plantas) = plantas.sum { planta => planta.precio() }

  method puedePagar(plantas) = self.cotizar(plantas) <= monedas

  method comprar(plantas) {
    if (not self.puedePagar(plantas)) {
      self.error("no me alcanzan las monedas")
    }
    monedas -= self.cotizar(plantas)
    mercaderia.addAll(plantas)
  }
}

object mercados {
  const property todos = [
    new Mercado(position = game.at(0, 9), monedas = 1000),
    new Mercado(position = game.at(9, 9), monedas = 5000),
    new Mercado(position = game.at(9, 0), monedas = 200)
  ]

  method hayUnoEn(celda) = todos.any { mercado => mercado.position() == celda }

  method elDe(celda) = todos.find { mercado => mercado.position() == celda }
}
