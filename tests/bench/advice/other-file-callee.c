/* A part of other-file.c. */
int brighten(int value, int amount) {
    return value + amount > 255 ? 255 : value + amount;
}
