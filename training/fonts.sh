#!/usr/bin/env bash
# Fetches the free typefaces that the networks learn from, into a subfolder of FOLDER for each use. Needs apt and npm.
set -euo pipefail
mkdir -p "$1"/{print,hand,display,pictograms,packages}
cd "$1/packages"

# from_debian KIND PACKAGE...
from_debian() {
  for name in "${@:2}"; do
    apt-get download -qq "fonts-$name"
    dpkg -x "fonts-${name}"_*.deb "../$1/$name"
  done
}

# from_fontsource KIND PACKAGE...
from_fontsource() {
  for name in "${@:2}"; do
    mkdir -p "../$1/$name"
    tar -xzf "$(npm pack --silent "@fontsource/$name")" -C "../$1/$name" --wildcards '*-latin-[4-7]00-normal.woff'
  done
}

from_debian print \
  adf-gillius adf-universalis b612 cabin cantarell clear-sans cmu comic-neue crosextra-caladea crosextra-carlito \
  dejavu-core dejavu-extra go inter jetbrains-mono karla lato league-spartan liberation linuxlibertine manrope \
  oldstandard open-sans oxygen paratype play quicksand roboto-slab roboto-unhinted sil-andika sil-charis texgyre tuffy \
  urw-base35 vollkorn
from_fontsource print \
  archivo-narrow arvo asap atkinson-hyperlegible barlow barlow-condensed bitter chivo comic-relief courier-prime dosis \
  exo-2 fira-sans fredoka gelasio ibm-plex-sans jost lexend libre-baskerville libre-franklin montserrat mukta nunito \
  oswald overpass poppins rubik source-sans-3 source-serif-4 titillium-web ubuntu work-sans
from_debian hand \
  breip bwht comic-neue dkg-handwriting humor-sans kiloji klee rufscript seto sjfonts tlwg-purisa-ttf tomsontalks \
  yusei-magic
from_fontsource hand \
  amatic-sc bad-script balsamiq-sans chilanka delicious-handrawn delius farsan grandstander happy-monkey itim long-cang \
  ma-shan-zheng nanum-brush-script permanent-marker playpen-sans poor-story shantell-sans sriracha swanky-and-moo-moo \
  yomogi zcool-kuaile zen-kurenaido
from_fontsource display \
  abril-fatface anton archivo-black baloo-2 bevan bree-serif cardo chewy comfortaa concert-one cormorant-garamond \
  crimson-text cutive-mono fira-mono fjalla-one ibm-plex-mono josefin-sans lilita-one lora merriweather noto-sans-mono \
  playfair-display raleway russo-one share-tech-mono signika source-code-pro space-mono special-elite ubuntu-mono \
  varela-round yanone-kaffeesatz zilla-slab
from_debian pictograms dejavu-core font-awesome freefont-ttf material-design-icons-iconfont noto-color-emoji
mkdir -p ../pictograms/noto-emoji
tar -xzf "$(npm pack --silent @fontsource/noto-emoji)" -C ../pictograms/noto-emoji --wildcards '*-emoji-emoji-[4-7]00-normal.woff'
