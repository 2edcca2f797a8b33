// The scene library, mane_scene: it checks a scene's values, builds its world and plays it.
// docs/scenes.md lists the keys.
//
// Once loading, playing or reading a scene has failed, it can only be destroyed.
#ifndef MANE_SCENE_H
#define MANE_SCENE_H

#include "mane.h"
#include "scene_files.h"

typedef struct mane_scene mane_scene;

typedef struct mane_scene_def {
    uint32_t size;
    const mane_value *values;      // the map at the top of the scene; required
    const mane_scene_files *files; // NULL if the scene names no files
    mane_reporter reporter;        // its context, like that of the files, must outlast the scene
    mane_allocator allocator;      // for the scene's own data and its world
    uint32_t threads;              // as in mane_world_def
    mane_simd simd;                // as in mane_world_def
    double (*now)(void);           // a clock in seconds, for timings; NULL
    bool guess;    // find the units, axes and skull of grooms that do not state them; false
    bool savable;  // make each hair a salon with room to grow, for mane_salon_save; false
    bool pictures; // prepare what mane_scene_picture needs; false
    bool rewinds;  // keep the first state, for mane_scene_rewind; false
    // The host will pose the body and step the world itself. The body's mesh then keeps its bind
    // pose, and hair that is at rest may sleep; false.
    bool driven;
} mane_scene_def;

MANE_DEFAULT(mane_scene_def, mane_default_scene_def)

// Checks and copies the values. It reads no file.
MANE_API mane_status mane_scene_create(const mane_scene_def *def, mane_scene **scene,
                                       mane_error *error);
MANE_API void mane_scene_destroy(mane_scene *scene);

// Reads, fits and grows the body and the grooms, unless that is done. A baked file, or a loop, may
// change the scene's duration and rates.
MANE_API mane_status mane_scene_load(mane_scene *scene, mane_error *error);
// Loads the scene, builds its world and plays the preroll, unless that is done. The time is then 0.
// Each call below that returns a status does this first.
MANE_API mane_status mane_scene_start(mane_scene *scene, mane_error *error);

// Moves on to a time in seconds, which is no earlier than the last. The motion is the same whatever
// times are asked for on the way. A loop goes on past its duration, lap after lap.
MANE_API mane_status mane_scene_advance(mane_scene *scene, double time, mane_error *error);

// Poses all the hair at the present time, in the world's axes and measured from `origin`.
MANE_API mane_status mane_scene_pose(mane_scene *scene, mane_dvec3 origin, mane_error *error);
// One hair as it was last posed, or NULL. It lasts until the next call that returns a status.
MANE_API const mane_strands *mane_scene_strands(const mane_scene *scene, uint32_t hair);

// The scene's, for a hair that is modelled, once the scene is loaded; or NULL. Its guides are that
// hair's strands. Its bones, nodes and vertices are as last posed, in the body's space, and its
// nodes are numbered as in the body's mane_mesh_file.
MANE_API const mane_modelled *mane_scene_modelled(const mane_scene *scene, uint32_t hair);

// All the hair as it is now, for mane_export. It goes by the def's format, unit and z_up, and fills
// its strands, labels, width, color and fps. They last until the next call of this.
MANE_API mane_status mane_scene_export(mane_scene *scene, mane_export_def *def, mane_error *error);
// The colours of the first hair that is locks. The pixels last until the next call of this.
MANE_API mane_status mane_scene_atlas(mane_scene *scene, mane_texture *atlas, mane_error *error);

// Where a camera is, in the world.
typedef struct mane_scene_view {
    mane_dvec3 position, target;
} mane_scene_view;

// Fills a def from mane_default_picture_def with all that is to be seen now, measured from the
// view's target. A NULL view is the scene's own. Unless `pose_hair`, the strands and their widths
// are left as groomed, for a host that poses them on the GPU. It lasts until the next call that
// returns a status.
MANE_API mane_status mane_scene_picture(mane_scene *scene, const mane_scene_view *view,
                                        bool pose_hair, mane_picture_def *picture,
                                        mane_error *error);

// What a scene is and where it stands. What needs a later stage than it has reached is zero.
typedef struct mane_scene_info {
    uint32_t size;
    const char *name; // the source of its values
    double duration, fps, step_rate;
    uint32_t first_frame, last_frame; // the first is 0 unless all the hair is baked and starts late
    uint32_t hair_count;
    uint32_t width, height; // of its pictures
    float fov;              // vertical, in degrees
    mane_vec3 wind;
    // Once it has started.
    double time;
    double seconds; // spent on moving and posing it, by the def's clock
    uint32_t strand_count, guide_count, point_count;
    bool has_locks;
    bool deforms;  // the body's mesh does
    bool can_step; // it has no salon and no baked hair, so mane_scene_step can play it
    // With pictures.
    uint32_t body_mesh_count; // those first in a picture, which are the body's and its hair meshes'
    // Once it is loaded.
    double clip_speed; // a factor that fits the body's clip to a loop; else 1
    bool loop;         // all repeats after `duration`, and the last frame equals frame 0
} mane_scene_info;

MANE_DEFAULT(mane_scene_info, mane_default_scene_info)
MANE_API void mane_scene_describe(const mane_scene *scene, mane_scene_info *info);

// What a scene has made of its body, as given or as guessed. It is all zero until the scene is
// loaded, and what it points to lasts as long as the scene.
typedef struct mane_scene_body_info {
    uint32_t size;
    float scale;           // the key `scale`
    const char *up;        // the key `up`, such as "y" or "-z"
    mane_affine to_metres; // what those two do to the mesh's file
    mane_vec3 facing;      // the way that the face looks, in the body's space
    const mane_mesh *mesh; // all that is shown, in the bind pose and the body's space; or NULL
    bool is_vrm;           // its file has a VRM's humanoid map
} mane_scene_body_info;

MANE_DEFAULT(mane_scene_body_info, mane_default_scene_body_info)
MANE_API void mane_scene_describe_body(const mane_scene *scene, mane_scene_body_info *info);

// What a scene has made of one item of `hair`, with all that a style sets. It is all zero until the
// scene is loaded, and what it points to lasts as long as the scene.
typedef struct mane_scene_hair_info {
    uint32_t size;
    float scale;              // the key `scale`
    const char *up;           // the key `up`
    const mane_hair_def *def; // less its strands and its count of guides
    const mane_look *look;
    bool is_saved_salon; // its file holds a whole salon
    bool is_adrift;      // the roots of its file do not lie on the body's mesh
} mane_scene_hair_info;

MANE_DEFAULT(mane_scene_hair_info, mane_default_scene_hair_info)
MANE_API void mane_scene_describe_hair(const mane_scene *scene, uint32_t hair,
                                       mane_scene_hair_info *info);

// The scene's own view, the pose that its keys give the body, and where its water is, all at its
// present time. The view needs pictures.
MANE_API mane_status mane_scene_camera(mane_scene *scene, mane_scene_view *view, mane_error *error);
MANE_API mane_status mane_scene_body_pose(mane_scene *scene, mane_pose *pose, mane_error *error);
MANE_API mane_status mane_scene_water(mane_scene *scene, mane_water_balance *water,
                                      mane_error *error);

// The scene owns these. They are NULL before it starts, and for a hair that has none.
MANE_API mane_world *mane_scene_world(mane_scene *scene);
MANE_API mane_body *mane_scene_body(mane_scene *scene);
MANE_API mane_hair *mane_scene_hair(mane_scene *scene, uint32_t hair);
MANE_API mane_salon *mane_scene_salon(mane_scene *scene, uint32_t hair);

// ---- Live play ----

// Once its wind is changed or its body is moved, a loop's hair no longer repeats, until a rewind.

// Replaces the scene's wind, in m/s.
MANE_API mane_status mane_scene_set_wind(mane_scene *scene, mane_vec3 wind, mane_error *error);
// Takes one inner step, in place of mane_scene_advance. On top of its own motion, the body is
// turned by `twist` radians about the vertical through its pivot, and moved by `shift`. `pose` gets
// the result, by which to read the hair's points or guides.
MANE_API mane_status mane_scene_step(mane_scene *scene, mane_vec3 shift, float twist,
                                     mane_pose *pose, mane_error *error);
// For a host that steps the world itself: gives the body the shape that its clip has at a time in
// seconds, which is no earlier than the last. Writes the vertices of the body's mesh in that shape,
// and their normals unless that is NULL. Each array has room for `capacity`. A scene that is
// `driven` keeps its bind pose, and so refuses this.
MANE_API mane_status mane_scene_play_clip(mane_scene *scene, double time, mane_vec3 *positions,
                                          mane_vec3 *normals, size_t capacity, mane_error *error);
// Goes back to time 0 and the scene's own wind. What tools have done to a salon stays done.
MANE_API mane_status mane_scene_rewind(mane_scene *scene, mane_error *error);

#endif
