// El tablero muestra la obra y convierte cada tecla en un mensaje a Jack.
// No guarda nada: se puede volver a armar en cualquier momento.
import albanil.*
import carteles.*
import construcciones.*
import corralon.*

object vistaDeLaObra {
  const lotesPorFila = 10
  const lotes = 20

  method armar() {
    // Un juego en marcha no deja cambiar el tamaño del tablero.
    if (game.running()) game.stop()
    game.clear()
    game.title("Jack el constructor")
    game.width(12)
    game.height(10)
    game.cellSize(64)
    game.boardGround("obra.png")
    self.mostrarMarcador()
    self.mostrarLotes()
    self.mostrarMateriales()
    self.mostrarPlanos()
    game.addVisual(jack)
    self.configurarTeclas()
  }

  method configurarTeclas() {
    keyboard.num1().onPressDo { jack.comprar(piedra, 1) }
    keyboard.num2().onPressDo { jack.comprar(madera, 1) }
    keyboard.num3().onPressDo { jack.comprar(adobe, 1) }
    keyboard.num4().onPressDo { jack.comprar(trigo, 1) }
    keyboard.q().onPressDo { jack.vender(piedra, 1) }
    keyboard.w().onPressDo { jack.vender(madera, 1) }
    keyboard.e().onPressDo { jack.vender(adobe, 1) }
    keyboard.r().onPressDo { jack.vender(trigo, 1) }
    keyboard.c().onPressDo { jack.construir(new Casa()) }
    keyboard.o().onPressDo { jack.construir(new Condominio()) }
    keyboard.g().onPressDo { jack.construir(new Granja()) }
    keyboard.p().onPressDo { jack.construir(new Taller(especialidad = piedra)) }
    keyboard.m().onPressDo { jack.construir(new Taller(especialidad = madera)) }
    keyboard.a().onPressDo { jack.construir(new Taller(especialidad = adobe)) }
    keyboard.t().onPressDo { jack.construir(new Taller(especialidad = trigo)) }
    keyboard.v().onPressDo { jack.venderUnEdificio() }
    keyboard.space().onPressDo { jack.esperar() }
  }

  method mostrarMarcador() {
    self.dibujar(0, 9, "moneda.png")
    self.escribir(1, 9, tintas.dorada(), { "$" + jack.dinero() })
    self.dibujar(3, 9, "sol.png")
    self.escribir(4, 9, tintas.blanca(), { "día " + jack.dias() })
    self.escribir(9, 9, tintas.verde(), {
      "por día: " + self.abreviar { material => jack.produccionDe(material) }
    })
    game.addVisual(cartelDeLaMeta)
    self.escribir(10, 0, tintas.blanca(), { "[espacio] espero" })
  }

  method mostrarLotes() {
    (0..lotes - 1).forEach { numero =>
      const celda = game.at(2 + numero % lotesPorFila, 6 + numero.div(lotesPorFila))
      game.addVisual(new Lote(position = celda, numero = numero))
    }
    self.escribir(10, 8, tintas.blanca(), { self.edificiosSinLote() })
  }

  method edificiosSinLote() {
    const sobran = jack.edificios().size() - lotes
    return if (sobran > 0) "y " + sobran + " más" else ""
  }

  method mostrarMateriales() {
    self.escribir(1, 5, tintas.gris(), { "tengo" })
    self.escribir(3, 5, tintas.gris(), { "compro" })
    self.escribir(5, 5, tintas.gris(), { "vendo" })
    self.mostrarMaterial(4, piedra, "[1]", "[Q]")
    self.mostrarMaterial(3, madera, "[2]", "[W]")
    self.mostrarMaterial(2, adobe, "[3]", "[E]")
    self.mostrarMaterial(1, trigo, "[4]", "[R]")
  }

  method mostrarMaterial(fila, material, teclaDeCompra, teclaDeVenta) {
    self.dibujar(0, fila, material.image())
    self.escribir(1, fila, tintas.blanca(), {
      jack.cantidadDe(material).toString() + " " + material
    })
    self.escribir(3, fila, tintas.roja(), { teclaDeCompra + " $" + material.precioDeCompra() })
    self.escribir(5, fila, tintas.verde(), { teclaDeVenta + " $" + material.precioDeVenta() })
  }

  method mostrarPlanos() {
    const casa = new Casa()
    const condominio = new Condominio()
    self.escribir(8, 5, tintas.gris(), { "construyo" })
    self.escribir(10, 5, tintas.gris(), { "lleva" })
    self.mostrarPlano(4, casa, "[C] casa")
    self.mostrarPlano(3, condominio, "[O] condominio")
    self.mostrarPlano(2, new Granja(), "[G] granja")
    self.mostrarPlano(1, new Taller(especialidad = piedra), "[P M A T] taller")
    self.escribir(4, 0, tintas.verde(), {
      "[V] vendo una casa ($" + casa.precioDeVenta() + ") o un condominio ($" +
        condominio.precioDeVenta() + ")"
    })
  }

  method mostrarPlano(fila, edificio, titulo) {
    const receta = self.abreviar { material => edificio.cuantoLlevaDe(material) }
    self.dibujar(6, fila, "plano_" + edificio.image())
    self.escribir(8, fila, tintas.blanca(), { titulo })
    self.escribir(10, fila, tintas.roja(), { receta })
  }

  // Por ejemplo, "2P 1T" son 2 de piedra y 1 de trigo.
  method abreviar(cantidadDe) {
    const presentes = materiales.todos().filter { material => cantidadDe.apply(material) > 0 }
    const partes =
      presentes.map { material => cantidadDe.apply(material).toString() + material.inicial() }
    return if (partes.isEmpty()) "nada" else partes.join(" ")
  }

  method dibujar(x, y, imagen) {
    game.addVisual(new Dibujo(position = game.at(x, y), image = imagen))
  }

  method escribir(x, y, tinta, redactar) {
    game.addVisual(new Cartel(position = game.at(x, y), textColor = tinta, redactar = redactar))
  }
}
