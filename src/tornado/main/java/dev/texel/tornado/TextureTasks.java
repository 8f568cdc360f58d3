package dev.texel.tornado;

import static dev.texel.tornado.KernelCall.given;

import java.util.Arrays;
import java.util.List;

/** The overloads of {@link TextureTaskGraph#textureTask}, one for each number of arguments. */
abstract class TextureTasks extends LibraryTasks {
    private TextureTaskGraph addKernel(String id, TextureKernel code, KernelCall call, Object... arguments) {
        int missing = Arrays.asList(arguments).indexOf(null);
        if (missing >= 0) {
            throw new NullPointerException("argument %d of task \"%s\" is null".formatted(missing + 1, id));
        }
        return add(new TaskSpec.TextureTask(id, code, call, List.of(arguments)));
    }

    /** Adds a task of one argument that Texel compiles, and that may therefore call {@link Tex}. */
    public <A> TextureTaskGraph textureTask(String id, TextureKernel.Of1<A> code, A a) {
        return addKernel(id, code, at -> code.apply(given(a, at)), a);
    }

    /** Adds a task of two arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B> TextureTaskGraph textureTask(String id, TextureKernel.Of2<A, B> code, A a, B b) {
        return addKernel(id, code, at -> code.apply(given(a, at), given(b, at)), a, b);
    }

    /** Adds a task of three arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C> TextureTaskGraph textureTask(String id, TextureKernel.Of3<A, B, C> code, A a, B b, C c) {
        return addKernel(id, code, at -> code.apply(given(a, at), given(b, at), given(c, at)), a, b, c);
    }

    /** Adds a task of four arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D> TextureTaskGraph textureTask(
            String id, TextureKernel.Of4<A, B, C, D> code, A a, B b, C c, D d) {
        return addKernel(
                id, code, at -> code.apply(given(a, at), given(b, at), given(c, at), given(d, at)), a, b, c, d);
    }

    /** Adds a task of five arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E> TextureTaskGraph textureTask(
            String id, TextureKernel.Of5<A, B, C, D, E> code, A a, B b, C c, D d, E e) {
        return addKernel(
                id,
                code,
                at -> code.apply(given(a, at), given(b, at), given(c, at), given(d, at), given(e, at)),
                a,
                b,
                c,
                d,
                e);
    }

    /** Adds a task of six arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F> TextureTaskGraph textureTask(
            String id, TextureKernel.Of6<A, B, C, D, E, F> code, A a, B b, C c, D d, E e, F f) {
        return addKernel(
                id,
                code,
                at -> code.apply(given(a, at), given(b, at), given(c, at), given(d, at), given(e, at), given(f, at)),
                a,
                b,
                c,
                d,
                e,
                f);
    }

    /** Adds a task of seven arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G> TextureTaskGraph textureTask(
            String id, TextureKernel.Of7<A, B, C, D, E, F, G> code, A a, B b, C c, D d, E e, F f, G g) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g);
    }

    /** Adds a task of eight arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H> TextureTaskGraph textureTask(
            String id, TextureKernel.Of8<A, B, C, D, E, F, G, H> code, A a, B b, C c, D d, E e, F f, G g, H h) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h);
    }

    /** Adds a task of nine arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I> TextureTaskGraph textureTask(
            String id, TextureKernel.Of9<A, B, C, D, E, F, G, H, I> code, A a, B b, C c, D d, E e, F f, G g, H h, I i) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i);
    }

    /** Adds a task of ten arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of10<A, B, C, D, E, F, G, H, I, J> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j);
    }

    /** Adds a task of eleven arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of11<A, B, C, D, E, F, G, H, I, J, K> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k);
    }

    /** Adds a task of twelve arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of12<A, B, C, D, E, F, G, H, I, J, K, L> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l);
    }

    /** Adds a task of thirteen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of13<A, B, C, D, E, F, G, H, I, J, K, L, M> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m);
    }

    /** Adds a task of fourteen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of14<A, B, C, D, E, F, G, H, I, J, K, L, M, N> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n);
    }

    /** Adds a task of fifteen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of15<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at),
                        given(o, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n,
                o);
    }

    /** Adds a task of sixteen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of16<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at),
                        given(o, at),
                        given(p, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n,
                o,
                p);
    }

    /** Adds a task of seventeen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of17<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at),
                        given(o, at),
                        given(p, at),
                        given(q, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n,
                o,
                p,
                q);
    }

    /** Adds a task of eighteen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of18<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q,
            R r) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at),
                        given(o, at),
                        given(p, at),
                        given(q, at),
                        given(r, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n,
                o,
                p,
                q,
                r);
    }

    /** Adds a task of nineteen arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of19<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q,
            R r,
            S s) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at),
                        given(o, at),
                        given(p, at),
                        given(q, at),
                        given(r, at),
                        given(s, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n,
                o,
                p,
                q,
                r,
                s);
    }

    /** Adds a task of twenty arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> TextureTaskGraph textureTask(
            String id,
            TextureKernel.Of20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i,
            J j,
            K k,
            L l,
            M m,
            N n,
            O o,
            P p,
            Q q,
            R r,
            S s,
            T t) {
        return addKernel(
                id,
                code,
                at -> code.apply(
                        given(a, at),
                        given(b, at),
                        given(c, at),
                        given(d, at),
                        given(e, at),
                        given(f, at),
                        given(g, at),
                        given(h, at),
                        given(i, at),
                        given(j, at),
                        given(k, at),
                        given(l, at),
                        given(m, at),
                        given(n, at),
                        given(o, at),
                        given(p, at),
                        given(q, at),
                        given(r, at),
                        given(s, at),
                        given(t, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                i,
                j,
                k,
                l,
                m,
                n,
                o,
                p,
                q,
                r,
                s,
                t);
    }
}
