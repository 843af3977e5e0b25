package bookings;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;
import org.springframework.test.web.servlet.MockMvc;

@WebMvcTest(PriceController.class)
class PriceControllerTest {
    @Autowired MockMvc mvc;

    @Test
    void quotes() throws Exception {
        mvc.perform(get("/price?nights=2")).andExpect(content().string("160 EUR"));
    }

    @Test
    void needsTheNights() throws Exception {
        mvc.perform(get("/price")).andExpect(status().isBadRequest());
    }
}
