/* With -DCHECKED the loop gets a call, and is no longer vectorized. */
void complain(int value);

void scale(int *restrict to, const int *restrict from, int count) {
    for (int i = 0; i < count; i++) {
#ifdef CHECKED
        if (from[i] < 0)
            complain(from[i]);
#endif
        to[i] = 3 * from[i];
    }
}
