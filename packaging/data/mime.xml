<?xml version="1.0" encoding="UTF-8"?>
<!-- The translations are model-translated. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kalah-game">
    <comment>Kalah game record</comment>
    <comment xml:lang="de">Kalah-Partie</comment>
    <comment xml:lang="es">partida de kalah</comment>
    <comment xml:lang="fr">partie de kalah</comment>
    <comment xml:lang="kk">Калах ойынының жазбасы</comment>
    <comment xml:lang="pt">partida de kalah</comment>
    <comment xml:lang="ru">Запись партии в калах</comment>
    <comment xml:lang="tr">Kalah oyun kaydı</comment>
    <acronym>KGN</acronym>
    <expanded-acronym>Kalah Game Notation</expanded-acronym>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.kgn"/>
  </mime-type>
  <!-- The name is Aualé's, so that the two programs agree. -->
  <mime-type type="text/x-oware-ogn">
    <comment>Oware game record</comment>
    <comment xml:lang="de">Oware-Partie</comment>
    <comment xml:lang="es">partida de oware</comment>
    <comment xml:lang="fr">partie d’awalé</comment>
    <comment xml:lang="kk">Овари ойынының жазбасы</comment>
    <comment xml:lang="pt">partida de oware</comment>
    <comment xml:lang="ru">Запись партии в овари</comment>
    <comment xml:lang="tr">Oware oyun kaydı</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ogn"/>
  </mime-type>
</mime-info>
