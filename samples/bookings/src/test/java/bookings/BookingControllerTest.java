package bookings;

import static org.mockito.Mockito.when;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.WebMvcTest;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.MockMvc;

@WebMvcTest(BookingController.class)
class BookingControllerTest {
    @Autowired MockMvc mvc;
    @MockitoBean Desk desk;

    @Test
    void lists() throws Exception {
        when(desk.of("blue")).thenReturn(List.of(new Booking("blue", 1, 2)));
        mvc.perform(get("/rooms/blue")).andExpect(jsonPath("$[0].nights").value(2));
    }

    @Test
    void needsABody() throws Exception {
        mvc.perform(post("/bookings")).andExpect(status().isBadRequest());
    }
}
