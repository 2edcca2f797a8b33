#compdef mane

local -a help frames files bones head points placement turning common hair outputs strands verbs
help=('(- *)'{-h,--help}'[print the help]')
frames=('--frames=[write only these frames]:first-last')
head=('--head=[the mesh that the hair is rooted in]:mesh:_files')
points=('--points=[points in each strand of a PLY point cloud]:count')
placement=('--scale=[metres in a unit of the input]:metres' '--up=[up axis of the input]:axis:(x y z)')
turning=('--reverse[turn strands that run from tip to root]' '--reverse-all[turn every strand]')
common=($help
  '*--set=[change a key]:key=value'
  '--threads=[how many threads to use]:count'
  '--simd=[the instructions to use]:kind:(scalar sse2 avx2 avx512 neon)')
style=('--style=[grow a style]:style:(long bob bangs wavy curly afro fade ponytail twin_tails braid bun dreadlocks beard brows lashes fur mane grass)')
hair=($head $placement $turning $style
  '--fit[carry the groom onto the scalp]'
  '--fit-from=[do that from the head that it was made for]:mesh:_files'
  '--loop[make the last frame equal frame 0]'
  '--animation=[play a clip of the mesh]:clip'
  '--wind=[wind in m/s]:speed or x,y,z')
files=('*-o[a file to write]:file:_files' '*--output=[a file to write]:file:_files')
bones=('--bones=[the most joints to add]:count')
outputs=($frames $files
  '--quality=[of WebP and MP4]:1 to 100'
  '--report=[write counts and timings as JSON]:file:_files')
strands=(
  '--out-units=[units of written strands]:units:(m cm mm)'
  '--out-up=[up axis of written strands]:axis:(y z)'
  '--lines[write strands as lines]'
  '--ribbons[write strands as ribbons]'
  '--tubes=[write strands as tubes]:sides')
verbs=(
  'run\:"simulate, and write pictures or strands"'
  'view\:"play in a window"'
  'cards\:"write cards on bones"'
  'sway\:"put wind into a 2D drawing"'
  'convert\:"write a groom in another format"'
  'info\:"describe a groom or a character"')

if (( CURRENT == 2 )); then
  _arguments $help '(- *)--version[print the version]' "1:command:(($verbs))"
  return
fi

shift words
(( CURRENT-- ))
case $words[1] in
  run)
    _arguments -S $common $hair $outputs $strands $bones '1:scene or groom:_files' \
      '--holdout[leave a hole where the body is]' ;;
  view) _arguments -S $common $hair '1:scene or groom:_files' ;;
  cards)
    _arguments -S $common $hair $frames $files $bones '1:scene or groom:_files' \
      '--triangles=[the most in the cards]:count' \
      '--atlas-size=[the side of the maps]:pixels' \
      '--levels=[levels of detail in one file]:1 to 4' \
      '--hair-only[leave out the meshes and clips of the body]' ;;
  sway) _arguments -S $common $outputs '1:rig or drawing:_files' ;;
  convert)
    _arguments -S $help $frames $head $points $placement $turning $strands \
      '1:groom:_files' '2:file to write:_files' \
      '--segments=[resample each strand]:count' \
      '--repair[move repeated points apart]' \
      '--drop-bare[leave out strands of one point]' \
      '--snap[move the roots onto the head]' \
      '--width=[replace the widths]:width' \
      '--color=[for strands that have none]:#rrggbb' ;;
  info)
    _arguments -S $help $head $points $placement $style '--json[print JSON]' '1:groom:_files' \
      '*--set=[change a key]:key=value' ;;
esac
