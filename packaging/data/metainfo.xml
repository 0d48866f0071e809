<?xml version="1.0" encoding="UTF-8"?>
<!-- The translations are model-translated. -->
<component type="desktop-application">
  <id>@APP_ID@</id>
  <name>Sower</name>
  <summary>Play mancala, and learn where you went wrong</summary>
  <summary xml:lang="de">Spiele Mancala und lerne aus deinen Fehlern</summary>
  <summary xml:lang="es">Juega al mancala y aprende de tus errores</summary>
  <summary xml:lang="fr">Jouez au mancala, et comprenez vos erreurs</summary>
  <summary xml:lang="kk">Манкала ойнап, қай жерде қателескеніңізді біліңіз</summary>
  <summary xml:lang="pt">Jogue mancala e aprenda com os seus erros</summary>
  <summary xml:lang="ru">Играйте в манкалу и учитесь на своих ошибках</summary>
  <summary xml:lang="tr">Mankala oynayın, nerede hata yaptığınızı öğrenin</summary>
  <developer_name>The Sower developers</developer_name>
  <developer_name xml:lang="de">Das Sower-Team</developer_name>
  <developer_name xml:lang="es">El equipo de Sower</developer_name>
  <developer_name xml:lang="fr">L’équipe de Sower</developer_name>
  <developer_name xml:lang="kk">Sower әзірлеушілері</developer_name>
  <developer_name xml:lang="pt">A equipe do Sower</developer_name>
  <developer_name xml:lang="ru">Разработчики Sower</developer_name>
  <developer_name xml:lang="tr">Sower geliştiricileri</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Sower plays Kalah, the game in most boxes that say Mancala, as well as Avalanche, Oware, Togyzkumalak and Mangala. Play a
      friend or the computer, at a level that a child can beat or at full strength.
    </p>
    <p xml:lang="de">Sower spielt Kalah, das Spiel in den meisten Mancala-Schachteln, dazu Lawine, Oware, Togyzkumalak und Mangala. Spiele zu zweit oder gegen den Computer, auf einer Stufe, die ein Kind besiegen kann, oder in voller Stärke.</p>
    <p xml:lang="es">Sower juega al kalah, el juego de casi todas las cajas de mancala, y también a Avalancha, al oware, al togyzkumalak y al mangala. Juega con otra persona o contra el ordenador, a un nivel que un niño puede vencer o a plena fuerza.</p>
    <p xml:lang="fr">Sower joue au kalah, le jeu de la plupart des boîtes de mancala, ainsi qu’à Avalanche, à l’awalé, au togyzkumalak et au mangala. Jouez à deux ou contre l’ordinateur, à un niveau qu’un enfant peut battre ou à pleine force.</p>
    <p xml:lang="kk">Sower бағдарламасында Калах («Манкала» деп жазылған қораптардың көбіндегі ойын), сондай-ақ Көшкін, Овари, Тоғызқұмалақ және Мангала бар. Досыңызбен немесе компьютермен ойнаңыз: ол бала да жеңе алатын деңгейде де, бар күшімен де ойнай алады.</p>
    <p xml:lang="pt">O Sower joga kalah, o jogo da maioria das caixas de mancala, e também Avalanche, oware, togyzkumalak e mangala. Jogue com outra pessoa ou contra o computador, num nível que uma criança pode vencer ou com força total.</p>
    <p xml:lang="ru">Sower играет в калах — игру из большинства коробок с надписью «Манкала», — а также в «Лавину», овари, тогызкумалак и мангалу. Играйте с другом или с компьютером: он может играть так, что его обыграет ребёнок, а может и в полную силу.</p>
    <p xml:lang="tr">Sower, üzerinde Mancala yazan kutuların çoğundaki oyun olan Kalah’ın yanı sıra Çığ, Oware, Dokuz Kumalak ve Mangala da oynar. Bir arkadaşınızla ya da bilgisayara karşı oynayın: bilgisayar, bir çocuğun yenebileceği seviyede de tam gücüyle de oynayabilir.</p>
    <ul>
      <li>Boards of 1 to 16 pits a side, with your own house rules</li>
      <li xml:lang="de">Bretter mit 1 bis 16 Mulden je Seite, mit deinen eigenen Hausregeln</li>
      <li xml:lang="es">Tableros de 1 a 16 hoyos por lado, con tus propias reglas caseras</li>
      <li xml:lang="fr">Des plateaux de 1 à 16 trous par camp, avec vos règles maison</li>
      <li xml:lang="kk">Әр жағында 1-ден 16-ға дейін отауы бар тақталар және өз ережелеріңіз</li>
      <li xml:lang="pt">Tabuleiros de 1 a 16 covas por lado, com as suas regras da casa</li>
      <li xml:lang="ru">Доски от 1 до 16 лунок на сторону и ваши домашние правила</li>
      <li xml:lang="tr">Her tarafta 1 ile 16 arasında kuyusu olan tahtalar ve kendi ev kurallarınız</li>
      <li>The best turn for a game on your phone</li>
      <li xml:lang="de">Der beste Zug für eine Partie auf deinem Handy</li>
      <li xml:lang="es">El mejor turno para una partida en tu móvil</li>
      <li xml:lang="fr">Le meilleur tour pour une partie sur votre téléphone</li>
      <li xml:lang="kk">Телефоныңыздағы ойын үшін ең жақсы жүріс</li>
      <li xml:lang="pt">O melhor turno para uma partida no seu celular</li>
      <li xml:lang="ru">Лучший ход для партии на вашем телефоне</li>
      <li xml:lang="tr">Telefonunuzdaki bir oyun için en iyi hamle</li>
      <li>A preview of each move, and a review of each game</li>
      <li xml:lang="de">Eine Vorschau auf jeden Zug und eine Auswertung jeder Partie</li>
      <li xml:lang="es">Una vista previa de cada jugada y una revisión de cada partida</li>
      <li xml:lang="fr">Un aperçu de chaque coup, et un bilan de chaque partie</li>
      <li xml:lang="kk">Әр жүрісті алдын ала көру және әр ойынды талдау</li>
      <li xml:lang="pt">Uma prévia de cada jogada e uma revisão de cada partida</li>
      <li xml:lang="ru">Предпросмотр каждого хода и разбор каждой партии</li>
      <li xml:lang="tr">Her hamlenin önizlemesi ve her oyunun incelemesi</li>
      <li>Lessons and puzzles, with proven answers</li>
      <li xml:lang="de">Lektionen und Rätsel mit bewiesenen Lösungen</li>
      <li xml:lang="es">Lecciones y problemas, con soluciones probadas</li>
      <li xml:lang="fr">Des leçons et des problèmes, aux solutions prouvées</li>
      <li xml:lang="kk">Жауаптары дәлелденген сабақтар мен есептер</li>
      <li xml:lang="pt">Lições e problemas, com soluções provadas</li>
      <li xml:lang="ru">Уроки и задачи с доказанными решениями</li>
      <li xml:lang="tr">Çözümleri kanıtlanmış dersler ve bulmacalar</li>
      <li>An engine that also serves scripts, match runners and tournaments</li>
      <li xml:lang="de">Eine Engine, die auch Skripten, Wettkampfprogrammen und Turnieren dient</li>
      <li xml:lang="es">Un motor que también sirve para scripts, gestores de encuentros y torneos</li>
      <li xml:lang="fr">Un moteur qui sert aussi aux scripts, aux gestionnaires de matchs et aux tournois</li>
      <li xml:lang="kk">Скрипттерге, матч өткізетін бағдарламаларға және турнирлерге де жарайтын қозғалтқыш</li>
      <li xml:lang="pt">Um motor que também serve a scripts, gerenciadores de confrontos e torneios</li>
      <li xml:lang="ru">Движок, который подходит и для скриптов, программ проведения матчей и турниров</li>
      <li xml:lang="tr">Betiklerde, maç yöneticilerinde ve turnuvalarda da kullanılabilen bir motor</li>
    </ul>
  </description>
  <launchable type="desktop-id">@APP_ID@.desktop</launchable>
  <url type="homepage">@HOMEPAGE@</url>
  <screenshots>
    <screenshot type="default">
      <caption>A game of Kalah</caption>
      <caption xml:lang="de">Eine Partie Kalah</caption>
      <caption xml:lang="es">Una partida de kalah</caption>
      <caption xml:lang="fr">Une partie de kalah</caption>
      <caption xml:lang="kk">Калах ойыны</caption>
      <caption xml:lang="pt">Uma partida de kalah</caption>
      <caption xml:lang="ru">Партия в калах</caption>
      <caption xml:lang="tr">Bir Kalah oyunu</caption>
      <image>@SCREENSHOTS@/images/board.png</image>
    </screenshot>
    <screenshot>
      <caption>The review of a game</caption>
      <caption xml:lang="de">Die Auswertung einer Partie</caption>
      <caption xml:lang="es">La revisión de una partida</caption>
      <caption xml:lang="fr">Le bilan d’une partie</caption>
      <caption xml:lang="kk">Ойынды талдау</caption>
      <caption xml:lang="pt">A revisão de uma partida</caption>
      <caption xml:lang="ru">Разбор партии</caption>
      <caption xml:lang="tr">Bir oyunun incelemesi</caption>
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
  <languages>
    <lang percentage="100">de</lang>
    <lang percentage="100">en</lang>
    <lang percentage="100">es</lang>
    <lang percentage="100">fr</lang>
    <lang percentage="100">kk</lang>
    <lang percentage="100">pt</lang>
    <lang percentage="100">ru</lang>
    <lang percentage="100">tr</lang>
  </languages>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
