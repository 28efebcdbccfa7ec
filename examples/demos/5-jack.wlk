// Jack el constructor
//
// Jack empieza con 500 monedas y gana al llegar a 5000. También se juega con `wlk game jack`.

// Revender materiales es perder plata.
jack.comprar(piedra, 1)
jack.vender(piedra, 1)
jack.dinero() // => 480

// El negocio es construir. Cada edificio es una instancia nueva de su clase.
const casita = new Casa()
jack.construir(casita) // throws: necesito 1 de piedra
casita.receta()        // => [piedra, madera, adobe, trigo]
casita.receta().forEach { material => jack.comprar(material, 1) }
jack.construir(casita)

// Otra casa, por más igual que sea, no es la que construyó.
jack.venderEdificio(new Casa()) // throws: no es mío
jack.venderEdificio(casita)
jack.dinero() // => 540
jack.dias()   // => 1

// Una granja rinde uno de cada material por día, desde el día siguiente.
jack.comprar(madera, 2)
jack.construir(new Granja())
jack.cantidadDe(piedra) // => 0
jack.esperar()
jack.esperar()
jack.cantidadDe(piedra) // => 2

// Un taller hace que cada granja rinda uno más de su especialidad.
jack.construir(new Taller(especialidad = piedra))
jack.produccionDe(piedra) // => 2
jack.produccionDe(madera) // => 1

// Una estrategia también puede ser un objeto.
object capataz {
  method negociar(edificio) {
    materiales.todos().forEach { material =>
      self.conseguir(material, edificio.cuantoLlevaDe(material))
    }
    jack.construir(edificio)
    jack.venderEdificio(edificio)
  }

  method conseguir(material, cantidad) {
    const faltante = cantidad - jack.cantidadDe(material)
    if (faltante > 0) {
      jack.comprar(material, faltante)
    }
  }
}

15.times { _ => capataz.negociar(new Condominio()) }
jack.gano()    // => true
jack.puntaje() // => 20

// Para probar: ¿con cuántas granjas gana en menos días?
