// Jack comercia y construye hasta juntar su meta. Siempre valida antes de cambiar algo,
// así una acción rechazada deja todo como estaba.
import corralon.*

object jack {
  var dinero = 500
  var dias = 0
  var puntaje = null
  const deposito = new Dictionary()
  const property edificios = []

  method position() = game.at(1, 6)

  method image() = if (self.gano()) "jack_campeon.png" else "jack.png"

  method dinero() = dinero

  method dias() = dias

  method meta() = 5000

  // Los días que tardó en llegar a la meta. Lo que haga después ya no los cambia.
  method puntaje() = puntaje

  method gano() = puntaje != null

  method cantidadDe(material) = deposito.getOrElse(material, { 0 })

  method comprar(material, cantidad) {
    self.validarCantidad(cantidad)
    const costo = material.precioDeCompra() * cantidad
    self.exigir(costo <= dinero, "no me alcanza el dinero")
    dinero -= costo
    self.guardar(material, cantidad)
  }

  method vender(material, cantidad) {
    self.validarCantidad(cantidad)
    self.validarQueTiene(material, cantidad)
    self.sacar(material, cantidad)
    self.cobrar(material.precioDeVenta() * cantidad)
  }

  // El día pasa antes de sumar el edificio: por eso rinde recién desde el día siguiente.
  method construir(edificio) {
    self.exigir(not edificios.contains(edificio), "ese edificio ya está construido")
    materiales.todos().forEach { material =>
      self.validarQueTiene(material, edificio.cuantoLlevaDe(material))
    }
    edificio.receta().forEach { material => self.sacar(material, 1) }
    self.esperar()
    edificios.add(edificio)
  }

  method venderEdificio(edificio) {
    self.exigir(edificios.contains(edificio), "ese edificio no es mío")
    self.exigir(edificio.sePuedeVender(), "ese edificio no se puede vender")
    self.cobrar(edificio.precioDeVenta())
    edificios.remove(edificio)
  }

  method venderUnEdificio() {
    const enVenta = edificios.filter { edificio => edificio.sePuedeVender() }
    self.exigir(not enVenta.isEmpty(), "no tengo casas ni condominios para vender")
    self.venderEdificio(enVenta.first())
  }

  method esperar() {
    materiales.todos().forEach { material => self.guardar(material, self.produccionDe(material)) }
    dias += 1
  }

  method produccionDe(material) {
    const mejora = edificios.sum { edificio => edificio.mejoraPara(material) }
    return edificios.sum { edificio => edificio.rindeCon(mejora) }
  }

  method cobrar(monto) {
    dinero += monto
    if (dinero >= self.meta() and not self.gano()) {
      puntaje = dias
    }
  }

  method guardar(material, cantidad) {
    deposito.put(material, self.cantidadDe(material) + cantidad)
  }

  method sacar(material, cantidad) {
    self.guardar(material, -cantidad)
  }

  method validarCantidad(cantidad) {
    self.exigir(
      cantidad > 0 and cantidad.isInteger(),
      "la cantidad tiene que ser un entero positivo"
    )
  }

  method validarQueTiene(material, cantidad) {
    const tiene = self.cantidadDe(material)
    self.exigir(tiene >= cantidad, "necesito " + cantidad + " de " + material + " y tengo " + tiene)
  }

  method exigir(condicion, motivo) {
    if (not condicion) {
      self.error(motivo)
    }
  }
}
