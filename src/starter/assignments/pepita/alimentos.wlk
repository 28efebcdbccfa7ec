// Paso 1.

object alpiste { }

object manzana { }
