<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>@APP_ID@</id>
  <name>Sower</name>
  <summary>Play mancala, and learn where you went wrong</summary>
  <developer_name>The Sower developers</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Sower plays Kalah, the game in most boxes that say Mancala, as well as Avalanche and Oware. Play a friend or the computer, at a
      level that a child can beat or at full strength.
    </p>
    <ul>
      <li>Boards of 1 to 16 pits a side, with your own house rules</li>
      <li>The best turn for a game on your phone</li>
      <li>A preview of each move, and a review of each game</li>
      <li>An engine that also serves scripts, match runners and tournaments</li>
    </ul>
  </description>
  <launchable type="desktop-id">@APP_ID@.desktop</launchable>
  <url type="homepage">@HOMEPAGE@</url>
  <screenshots>
    <screenshot type="default">
      <caption>A game of Kalah</caption>
      <image>@SCREENSHOTS@/images/board.png</image>
    </screenshot>
    <screenshot>
      <caption>The review of a game</caption>
      <image>@SCREENSHOTS@/images/review.png</image>
    </screenshot>
  </screenshots>
  <provides>
    <binary>sower</binary>
    <binary>sower-engine</binary>
    <binary>sower-kgp</binary>
    <mediatype>application/x-kalah-game</mediatype>
    <mediatype>text/x-oware-ogn</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
