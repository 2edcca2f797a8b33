// The share of a pixel that a ribbon's fibre hides, however thin it is.
in vec3 v_ribbon;

float filter_up_to(float x) {
    float u = clamp(x / FILTER_RADIUS, -1.0, 1.0);
    return u * (1.0 - 0.5 * abs(u));
}

float coverage() {
    return v_ribbon.z *
           (filter_up_to(v_ribbon.x + v_ribbon.y) - filter_up_to(v_ribbon.x - v_ribbon.y));
}
