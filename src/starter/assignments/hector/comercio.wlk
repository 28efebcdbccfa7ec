// Paso 4.

object mercados { }
