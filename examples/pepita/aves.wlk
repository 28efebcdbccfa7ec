// Las aves entienden los mismos mensajes, pero cada una come y se cansa a su manera.

class Ave {
  var energia

  method energia() = energia

  method comer(alimento)

  method costoDeVolar(km)

  method puedeVolar(km) = km >= 0 and self.costoDeVolar(km) <= energia

  method volar(km) {
    if (not self.puedeVolar(km)) {
      self.error(self.toString() + " no puede volar " + km + " km")
    }
    energia -= self.costoDeVolar(km)
  }
}

object pepita inherits Ave(energia = 100) {
  override method comer(alimento) {
    energia += alimento.energiaQueAporta()
  }

  override method costoDeVolar(km) = 10 + km
}

object pepon inherits Ave(energia = 30) {
  override method comer(alimento) {
    energia += alimento.energiaQueAporta() / 2
  }

  override method costoDeVolar(km) = 20 + 2 * km
}
