document.title = 'Carousel';
