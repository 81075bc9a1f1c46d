# Pseudo-random numbers that are the same in a cell and in Python.
def uniforms(n, state):
    drawn = []
    for _ in range(n):
        state = state * 48271 % 2147483647
        drawn.append(state / 2147483647)
    return drawn

def normals(n):
    return [sqrt(-2 * log(a)) * cos(2 * pi * b) for a, b in zip(uniforms(n, 11111), uniforms(n, 987654321))]
