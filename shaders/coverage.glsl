// The share of a pixel that a ribbon's fibre hides, however thin it is.
in vec3 v_ribbon;

float coverage() { return v_ribbon.z * filtered_width(v_ribbon.x, v_ribbon.y); }
