package dev.texel.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Opens the files of a sequence on demand, and keeps only those that are in use or were used last. */
final class SlicePool implements Closeable {
    private static final int KEPT = 8;

    private final Opener opener;
    private final Map<Integer, Loan> open = new LinkedHashMap<>(2 * KEPT, 0.75f, true);
    private boolean closed;

    interface Opener {
        ImageFile open(int index) throws IOException;
    }

    /** An open file, which threads share. Each closes the loan once. */
    final class Loan implements AutoCloseable {
        private final ImageFile file;
        private int users;

        private Loan(ImageFile file) {
            this.file = file;
        }

        ImageFile file() {
            return file;
        }

        @Override
        public void close() {
            takeBack(this);
        }
    }

    SlicePool(Opener opener) {
        this.opener = opener;
    }

    synchronized Loan lend(int index) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        Loan loan = open.get(index);
        if (loan == null) {
            loan = new Loan(opener.open(index));
            open.put(index, loan);
        }
        loan.users++;
        return loan;
    }

    private synchronized void takeBack(Loan loan) {
        loan.users--;
        for (Iterator<Loan> oldest = open.values().iterator(); open.size() > KEPT && oldest.hasNext(); ) {
            Loan other = oldest.next();
            if (other.users == 0) {
                other.file.close();
                oldest.remove();
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.values().forEach(loan -> loan.file.close());
        open.clear();
    }
}
