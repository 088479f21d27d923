void main() {
#ifdef TRANSITION
    outputs[0] = transition(nd_uv);
#else
    outputs[0] = effect(nd_uv);
#endif
}
