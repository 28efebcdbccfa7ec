// Héctor siembra, riega, cosecha y vende. Siempre valida antes de cambiar algo,
// así una acción rechazada deja todo como estaba.
import comercio.*
import plantas.*
import terreno.*

object hector {
  var position = game.at(3, 3)
  var oro = 0
  var cosecha = []

  method image() = "hector.png"

  method position() = position

  method position(destino) {
    const celda = game.at(destino.x().round(), destino.y().round())
    self.exigir(campo.contiene(celda), "no puedo salir del campo")
    position = celda
  }

  method oro() = oro

  method cosecha() = cosecha

  method sembrarMaiz() {
    self.sembrar(new Maiz(position = position))
  }

  method sembrarTrigo() {
    self.sembrar(new Trigo(position = position))
  }

  method sembrarTomaco() {
    self.sembrar(new Tomaco(position = position))
  }

  method sembrar(planta) {
    self.exigir(not self.estaEnUnMercado(), "no puedo sembrar en un mercado")
    self.exigir(campo.contiene(planta.position()), "no puedo sembrar fuera del campo")
    self.exigir(not campo.plantas().contains(planta), "esa planta ya está sembrada")
    campo.agregar(planta)
  }

  method regar() {
    self.exigir(self.tienePlantasAMano(), "no tengo nada para regar")
    self.plantasAMano().forEach { planta => planta.regar() }
  }

  method cosechar() {
    self.exigir(self.tienePlantasAMano(), "no tengo nada para cosechar")
    const maduras = self.plantasAMano().filter { planta => planta.estaMadura() }
    maduras.forEach { planta => campo.quitar(planta) }
    cosecha.addAll(maduras)
  }

  method vender() {
    self.exigir(self.estaEnUnMercado(), "no estoy en un mercado")
    self.exigir(not cosecha.isEmpty(), "no tengo nada para vender")
    const mercado = mercados.elDe(position)
    self.exigir(mercado.puedePagar(cosecha), "este mercado no puede pagar mi cosecha")
    mercado.comprar(cosecha)
    oro += mercado.cotizar(cosecha)
    cosecha = []
  }

  method informar() {
    game.say(self, self.estado())
  }

  method estado() = "tengo " + oro + " monedas, y " + self.cosechaEnPalabras() + " para vender"

  method cosechaEnPalabras() =
    if (cosecha.size() == 1) "1 planta" else cosecha.size().toString() + " plantas"

  method plantasAMano() = campo.plantasEn(position)

  method tienePlantasAMano() = not self.plantasAMano().isEmpty()

  method estaEnUnMercado() = mercados.hayUnoEn(position)

  method exigir(condicion, motivo) {
    if (not condicion) {
      self.error(motivo)
    }
  }
}
