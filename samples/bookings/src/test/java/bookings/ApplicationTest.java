package bookings;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.http.MediaType;
import org.springframework.test.web.servlet.MockMvc;

@SpringBootTest
@AutoConfigureMockMvc
class ApplicationTest {
    @Autowired MockMvc mvc;

    @Test
    void booksOnce() throws Exception {
        String body = "{\"room\": \"green\", \"firstNight\": 1, \"nights\": 1}";
        var request = post("/bookings").contentType(MediaType.APPLICATION_JSON).content(body);
        mvc.perform(request).andExpect(status().isOk());
        mvc.perform(request).andExpect(status().isConflict());
    }

    @Test
    void quotes() throws Exception {
        mvc.perform(get("/price?nights=1")).andExpect(status().isOk());
    }
}
