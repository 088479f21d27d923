install_man('ndview.1', 'ndview-formats.5', 'ndview-scene.5', 'ndview-shapes.7')
