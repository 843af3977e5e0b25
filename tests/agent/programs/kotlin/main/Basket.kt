package app

class Basket(private val limit: Int = 3) {
    private val prices = mutableListOf<Int>()

    fun add(price: Int = 1): Basket {
        synchronized(prices) {
            require(prices.size < limit)
            prices += price
        }
        return this
    }

    fun doubled(): Int = prices.asSequence().map { twice(it) }.sum()

    private fun twice(price: Int) = 2 * price
}
