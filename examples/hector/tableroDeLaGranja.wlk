// El tablero muestra la granja y convierte cada tecla en un mensaje a Héctor.
// No guarda nada: se puede volver a armar en cualquier momento.
import comercio.*
import granjero.*
import terreno.*

object vistaDeLaGranja {
  method armar() {
    // Un juego en marcha no deja cambiar el tamaño del tablero.
    if (game.running()) game.stop()
    game.clear()
    game.title("La granja de Héctor")
    game.width(campo.ancho())
    game.height(campo.alto())
    game.cellSize(64)
    game.boardGround("campo.png")
    mercados.todos().forEach { mercado => game.addVisual(mercado) }
    campo.plantas().forEach { planta => game.addVisual(planta) }
    game.addVisualCharacter(hector)
    self.configurarTeclas()
  }

  method configurarTeclas() {
    keyboard.m().onPressDo { hector.sembrarMaiz() }
    keyboard.t().onPressDo { hector.sembrarTrigo() }
    keyboard.o().onPressDo { hector.sembrarTomaco() }
    keyboard.r().onPressDo { hector.regar() }
    keyboard.c().onPressDo { hector.cosechar() }
    keyboard.v().onPressDo { hector.vender() }
    keyboard.space().onPressDo { hector.informar() }
  }

  method estaArmada() = game.hasVisual(hector)

  method mostrar(planta) {
    if (self.estaArmada()) {
      game.addVisual(planta)
      self.traerAlFrente(hector)
    }
  }

  method ocultar(planta) {
    game.removeVisual(planta)
  }

  // Lo último que se agrega se dibuja encima de todo lo demás.
  method traerAlFrente(visual) {
    game.removeVisual(visual)
    game.addVisual(visual)
  }
}
