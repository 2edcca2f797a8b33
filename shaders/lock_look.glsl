// The fields of mane_lock_look that do not shape the ribbons, under their own names.
struct LockLook {
    float tip_length;
    vec3 color;
    float variation, outline, wetness, pattern_length;
};
uniform LockLook u_lock_look;
