package dev.texel.tornado;

import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoFunctions;

/** The overloads of {@link TextureTaskGraph#task}, one for each number of arguments. */
abstract class OrdinaryTasks {
    abstract TextureTaskGraph add(TaskSpec taskSpec);

    /** Adds a task for TornadoVM to compile. */
    public TextureTaskGraph addTask(TaskPackage task) {
        return add(TaskSpec.of(task));
    }

    /** Adds a task of no arguments for TornadoVM to compile. */
    public TextureTaskGraph task(String id, TornadoFunctions.Task code) {
        return addTask(new TaskPackage(id, code));
    }

    /** Adds a task of one argument for TornadoVM to compile. */
    public <A> TextureTaskGraph task(String id, TornadoFunctions.Task1<A> code, A a) {
        return addTask(new TaskPackage(id, code, a));
    }

    /** Adds a task of two arguments for TornadoVM to compile. */
    public <A, B> TextureTaskGraph task(String id, TornadoFunctions.Task2<A, B> code, A a, B b) {
        return addTask(new TaskPackage(id, code, a, b));
    }

    /** Adds a task of three arguments for TornadoVM to compile. */
    public <A, B, C> TextureTaskGraph task(String id, TornadoFunctions.Task3<A, B, C> code, A a, B b, C c) {
        return addTask(new TaskPackage(id, code, a, b, c));
    }

    /** Adds a task of four arguments for TornadoVM to compile. */
    public <A, B, C, D> TextureTaskGraph task(String id, TornadoFunctions.Task4<A, B, C, D> code, A a, B b, C c, D d) {
        return addTask(new TaskPackage(id, code, a, b, c, d));
    }

    /** Adds a task of five arguments for TornadoVM to compile. */
    public <A, B, C, D, E> TextureTaskGraph task(
            String id, TornadoFunctions.Task5<A, B, C, D, E> code, A a, B b, C c, D d, E e) {
        return addTask(new TaskPackage(id, code, a, b, c, d, e));
    }

    /** Adds a task of six arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F> TextureTaskGraph task(
            String id, TornadoFunctions.Task6<A, B, C, D, E, F> code, A a, B b, C c, D d, E e, F f) {
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f));
    }

    /** Adds a task of seven arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G> TextureTaskGraph task(
            String id, TornadoFunctions.Task7<A, B, C, D, E, F, G> code, A a, B b, C c, D d, E e, F f, G g) {
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g));
    }

    /** Adds a task of eight arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H> TextureTaskGraph task(
            String id, TornadoFunctions.Task8<A, B, C, D, E, F, G, H> code, A a, B b, C c, D d, E e, F f, G g, H h) {
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h));
    }

    /** Adds a task of nine arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task9<A, B, C, D, E, F, G, H, I> code,
            A a,
            B b,
            C c,
            D d,
            E e,
            F f,
            G g,
            H h,
            I i) {
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i));
    }

    /** Adds a task of ten arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task10<A, B, C, D, E, F, G, H, I, J> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j));
    }

    /** Adds a task of eleven arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task11<A, B, C, D, E, F, G, H, I, J, K> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k));
    }

    /** Adds a task of twelve arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task12<A, B, C, D, E, F, G, H, I, J, K, L> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l));
    }

    /** Adds a task of thirteen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task13<A, B, C, D, E, F, G, H, I, J, K, L, M> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m));
    }

    /** Adds a task of fourteen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task14<A, B, C, D, E, F, G, H, I, J, K, L, M, N> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n));
    }

    /** Adds a task of fifteen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task15<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o));
    }

    /** Adds a task of sixteen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task16<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p));
    }

    /** Adds a task of seventeen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task17<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q));
    }

    /** Adds a task of eighteen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task18<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r));
    }

    /** Adds a task of nineteen arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task19<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s));
    }

    /** Adds a task of twenty arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> TextureTaskGraph task(
            String id,
            TornadoFunctions.Task20<A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T> code,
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
        return addTask(new TaskPackage(id, code, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t));
    }
}
