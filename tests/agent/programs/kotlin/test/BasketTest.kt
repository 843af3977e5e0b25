package checks

import app.Basket
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows

class BasketTest {
    @Test
    fun `doubles, then sums (#1) 🧺`() {
        assertEquals(10, Basket(1).add(5).doubled())
    }

    @Test
    fun `refuses too many`() {
        assertThrows<IllegalArgumentException> { Basket(0).add() }
    }
}
