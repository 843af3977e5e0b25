package tolls;

import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("/lorry")
public class Booth {
    @Inject Tolls tolls;

    @GET
    public int lorry() {
        return tolls.charge(5);
    }
}
