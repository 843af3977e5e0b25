package checks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import app.Codec;
import org.junit.Test;

public class CodecTest {
    // path: Codec.<init>()
    // path: Codec.decode(int) > libcodec.so`by_table > libcodec.so`emit > Codec.emit(int)
    @Test
    public void oneRoute() {
        assertEquals(11, new Codec().decode(1));
    }

    // path: Codec.<init>()
    // path: Codec.decode(int) > libcodec.so`by_tree > libcodec.so`emit > Codec.emit(int)
    @Test
    public void anotherRoute() {
        assertEquals(21, new Codec().decode(2));
    }

    // path: Codec.<init>()
    // path: Codec.decode(int) > libcodec.so`codec::give_up(JNIEnv_*, _jobject*) > libcodec.so`emit > Codec.emit(int)
    // path: Codec.decode(int) > libcodec.so`emit > Codec.emit(int)
    @Test
    public void cppThrowsAndCatches() {
        assertEquals(41, new Codec().decode(3));
    }

    // path: Codec.<init>()
    // path: Codec.decode(int) > libcodec.so`emit > Codec.emit(int)
    // path: Codec.after()
    @Test
    public void javaThrowsThroughC() {
        assertThrows(IllegalArgumentException.class, () -> new Codec().decode(-1));
        Codec.after();
    }

    // path: Codec.mix(byte,char,short,long,float,double,boolean,int[])
    @Test
    public void everyKindOfArgument() {
        double sum = Codec.mix((byte) -1, '\uffff', (short) -2, 1L << 40, 0.5f, 0.25, true, new int[3]);
        assertEquals(65536.75 + (1L << 40), sum, 0);
    }
}
