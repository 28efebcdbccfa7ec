// Paso 1.

object piedra { }

object madera { }

object adobe { }

object trigo { }
