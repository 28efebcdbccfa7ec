// Los materiales se compran caros y se venden baratos: la ganancia está en construir.

class Material {
  const property precioDeCompra
  const property precioDeVenta

  method image() = self.toString() + ".png"

  method inicial() = self.toString().take(1).toUpperCase()
}

object piedra inherits Material(precioDeCompra = 40, precioDeVenta = 20) { }

object madera inherits Material(precioDeCompra = 30, precioDeVenta = 15) { }

object adobe inherits Material(precioDeCompra = 20, precioDeVenta = 10) { }

object trigo inherits Material(precioDeCompra = 10, precioDeVenta = 5) { }

object materiales {
  method todos() = [piedra, madera, adobe, trigo]
}
