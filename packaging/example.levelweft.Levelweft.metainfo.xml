<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>example.levelweft.Levelweft</id>
  <name>Levelweft</name>
  <summary>Build game levels from tiles, sketches, mazes and terrain</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Levelweft contributors</developer_name>
  <url type="homepage">https://levelweft.example/</url>
  <description>
    <p>
      Place tiles, paint a pixel map, import a PNG or SVG sketch, or generate a maze or terrain. All of them
      edit one level, which is saved as a text file that any game can read.
    </p>
    <ul>
      <li>Hand edits survive when a level is generated again.</li>
      <li>The route to the exit, or the reason there is none, shows while you edit.</li>
      <li>Loaders for Unity and Godot, and exchange with Tiled and Blender.</li>
    </ul>
  </description>
  <launchable type="desktop-id">levelweft.desktop</launchable>
  <provides>
    <binary>levelweft</binary>
    <binary>levelweft-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
